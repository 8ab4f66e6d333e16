// Switches between the program's stacks for coroutine.cpp, and gives its background tasks the time
// between frames.

const ASYNCIFY_UNWINDING = 1;
const ASYNCIFY_REWINDING = 2;
const SLICE_MILLISECONDS = 12;

// Unlike a timer, a message is not slowed down in a hidden tab.
const taskChannel = new MessageChannel();
let areTasksScheduled = false;
taskChannel.port1.onmessage = () => {
  areTasksScheduled = false;
  call("run_tasks", SLICE_MILLISECONDS);
};

const coroutineFunctions = {
  /** @type {WasmFunction} */
  page_resume(coroutine, stackPointer, savedLocals) {
    const outerStack = program.stackSave();
    program.stackRestore(stackPointer);
    if (savedLocals !== 0) wasm.asyncify_start_rewind(savedLocals);
    wasm.pathscope_enter(coroutine);
    if (wasm.asyncify_get_state() === ASYNCIFY_UNWINDING) wasm.asyncify_stop_unwind();
    const pausedAt = program.stackSave();
    program.stackRestore(outerStack);
    return pausedAt;
  },

  /** @param {number} savedLocals It is called once to pause, and again on the way back. */
  page_pause(savedLocals) {
    if (wasm.asyncify_get_state() === ASYNCIFY_REWINDING) wasm.asyncify_stop_rewind();
    else wasm.asyncify_start_unwind(savedLocals);
  },

  page_schedule_tasks() {
    if (!areTasksScheduled) taskChannel.port2.postMessage(null);
    areTasksScheduled = true;
  },
};
