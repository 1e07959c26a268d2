// Shields matchbox, which panics when WebRTC refuses anything, and wasm cannot survive a panic.
// A refused step never finishes instead, so the link times out and falls back on the relay.
"use strict";

window.cubecadeWebRtc = (() => {
  const Native = window.RTCPeerConnection;
  const open = new Map();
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
        super(isAccepted(configuration) ? configuration : {});
        open.set(this, []);
      }

      createDataChannel(...options) {
        const channel = super.createDataChannel(...options);
        open.get(this)?.push(channel);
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

    // matchbox leaves its connections open when it is dropped, with handlers that then panic.
    closeAll() {
      for (const [connection, channels] of open) {
        connection.onicegatheringstatechange = connection.onicecandidate = null;
        connection.oniceconnectionstatechange = null;
        for (const channel of channels) channel.onopen = channel.onmessage = channel.onclose = null;
        connection.close();
      }
      open.clear();
    },
  };
})();
