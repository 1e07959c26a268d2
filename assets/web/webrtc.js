// Shields matchbox, which panics when WebRTC refuses anything, and wasm cannot survive a panic.
// A refused step never finishes instead, so the link times out and falls back on the relay.
"use strict";

window.cubecadeWebRtc = (() => {
  const Native = window.RTCPeerConnection;
  const LABEL = "cubecade:";
  // Each connection's label and channels.
  const open = new Map();
  let labels = 0;
  const never = () => new Promise(() => {});

  function isAccepted(configuration) {
    try {
      new Native(configuration).close();
      return true;
    } catch {
      return false;
    }
  }

  if (Native) {
    window.RTCPeerConnection = class extends Native {
      constructor(configuration) {
        const [server] = configuration?.iceServers ?? [];
        const all = [server?.urls ?? []].flat();
        const urls = all.filter((url) => !url.startsWith(LABEL));
        const plain = { ...configuration, iceServers: urls.length ? [{ ...server, urls }] : [] };
        super(isAccepted(plain) ? plain : {});
        open.set(this, { label: all.find((url) => url.startsWith(LABEL)), channels: [] });
      }

      createDataChannel(...options) {
        const channel = super.createDataChannel(...options);
        open.get(this)?.channels.push(channel);
        return channel;
      }

      async addIceCandidate(...candidate) {
        await super.addIceCandidate(...candidate).catch(() => {});
      }
    };
    for (const step of ["createOffer", "createAnswer", "setLocalDescription", "setRemoteDescription"]) {
      window.RTCPeerConnection.prototype[step] = function (...options) {
        return Native.prototype[step].apply(this, options).catch(never);
      };
    }
  }

  return {
    isAvailable: () => Boolean(Native),

    label: () => LABEL + labels++,

    // matchbox leaves its connections open when it is dropped, with handlers that then panic.
    close(wanted) {
      for (const [connection, { label, channels }] of open) {
        if (label !== wanted) continue;
        connection.onicegatheringstatechange = connection.onicecandidate = null;
        connection.oniceconnectionstatechange = null;
        for (const channel of channels) channel.onopen = channel.onmessage = channel.onclose = null;
        connection.close();
        open.delete(connection);
      }
    },
  };
})();
