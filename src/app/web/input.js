// Turns the mouse, the trackpad and touches into the program's input events.

/** The values of InputEvent::Kind. */
const INPUT = { move: 0, leave: 1, button: 2, scroll: 3, key: 4, character: 5, redraw: 8 };
/** The DOM's `buttons` has a bit for each of these numbers, which are GLFW's. */
const BUTTON = { left: 0, right: 1, middle: 2 };
/** One notch of the wheel zooms by this much. */
const ZOOM_STEP = 1.25;

/** @typedef {{x: number, y: number}} Spot */

/** @param {number} kind */
function send(kind, { code = 0, action = 0, modifiers = 0, x = 0, y = 0 } = {}) {
  call("input", kind, code, action, modifiers, x, y);
}

/** @param {Spot} spot In CSS pixels. */
function movePointer({ x, y }, isFinger = false) {
  const scale = canvas.width / canvas.clientWidth;
  send(INPUT.move, { code: Number(isFinger), x: x * scale, y: y * scale });
}

let heldButtons = 0;

/** @param {number} buttons */
function holdButtons(buttons) {
  for (const code of Object.values(BUTTON)) {
    if ((buttons ^ heldButtons) >> code & 1) send(INPUT.button, { code, action: buttons >> code & 1 });
  }
  heldButtons = buttons;
}

/** One finger is the left button. Two fingers pan and zoom. */
class Touches {
  /** @type {Map<number, Spot>} */
  fingers = new Map();
  /** @type {Spot | null} A first finger presses only once it is clear that no second one follows. */
  waiting = null;
  spread = 0;

  press() {
    if (this.waiting) holdButtons(1 << BUTTON.left);
    this.waiting = null;
  }

  pinch() {
    const [a, b] = this.fingers.values();
    const spread = Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
    movePointer({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, true);
    if (this.spread > 0) send(INPUT.scroll, { y: Math.log(spread / this.spread) / Math.log(ZOOM_STEP) });
    this.spread = spread;
  }

  /** @param {PointerEvent} event */
  handle({ type, pointerId, x, y }) {
    if (type === "pointerdown") {
      this.fingers.set(pointerId, { x, y });
      holdButtons(0);
      this.waiting = this.fingers.size === 1 ? { x, y } : null;
      this.spread = 0;
      if (this.waiting) return movePointer({ x, y }, true);
      this.pinch();
      holdButtons(1 << BUTTON.middle);
    } else if (type === "pointermove" && this.fingers.has(pointerId)) {
      this.fingers.set(pointerId, { x, y });
      if (this.spread > 0) return this.pinch();
      if (this.waiting && Math.hypot(x - this.waiting.x, y - this.waiting.y) > 8) this.press();
      if (heldButtons !== 0) movePointer({ x, y }, true);
    } else if (this.fingers.delete(pointerId)) {
      if (type === "pointerup") this.press();
      this.waiting = null;
      this.spread = 0;
      holdButtons(0);
      // Otherwise a tooltip would stay where the finger was.
      if (this.fingers.size === 0) send(INPUT.leave);
    }
  }
}

/**
 * How far the wheel has turned. Browsers differ in the pixels or lines of a notch, but each counts
 * it as 120 in `wheelDelta`. A trackpad has no notches, and there that is three times the pixels.
 * @param {WheelEvent} event
 * @param {"X" | "Y"} axis
 */
function notchesOf(event, axis) {
  // Firefox turns lines into pixels unless it is asked for the unit first.
  const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
  const pixels = -event[`delta${axis}`];
  const turned = event[`wheelDelta${axis}`];
  // A trackpad's pinch arrives as a wheel with Ctrl, in hundredths of the logarithm of the zoom.
  if (isInPixels && event.ctrlKey && Math.abs(pixels) < 50) return pixels / 100 / Math.log(ZOOM_STEP);
  const hasNotches = !isInPixels || (turned !== 0 && turned % 120 === 0 && Math.abs(turned - 3 * pixels) > 3);
  return hasNotches ? turned / 120 : pixels / 100;
}

function listenToPointers() {
  const touches = new Touches();
  /** @param {PointerEvent} event */
  const handle = (event) => {
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") return touches.handle(event);
    if (event.type === "pointerleave") return send(INPUT.leave);
    movePointer(event);
    holdButtons(event.buttons);
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"])) {
    canvas.addEventListener(type, handle);
  }
  canvas.addEventListener("pointerup", actAtOnce);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would start the browser's own scrolling.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    movePointer(event);
    send(INPUT.scroll, { x: notchesOf(event, "X"), y: notchesOf(event, "Y") });
  }, { passive: false });
}
