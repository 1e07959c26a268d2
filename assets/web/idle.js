// Stops gl.js asking for frames while nothing moves.
"use strict";

{
  let alarm;

  const wake = () => {
    if (!window.blocking_event_loop) return;
    clearTimeout(alarm);
    window.blocking_event_loop = false;
    importObject.env.sapp_schedule_update();
  };

  const pointing = ["pointerdown", "pointermove", "pointerup", "wheel", "drop"];
  const others = ["keydown", "keyup", "input", "resize", "gamepadconnected", "popstate"];
  for (const type of [...pointing, ...others]) {
    window.addEventListener(type, wake, { capture: true, passive: true });
  }

  cubecadeHost.idle = (milliseconds) => {
    window.blocking_event_loop = true;
    alarm = setTimeout(wake, milliseconds);
  };
}
