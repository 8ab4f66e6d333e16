// What the page uses of Emscripten's output.

type WasmFunction = (...values: number[]) => number;

interface EmscriptenFiles {
  mkdir(path: string): void;
  rmdir(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { ino: number };
  unlink(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, data: Uint8Array | string, options?: { canOwn: boolean }): void;
}

interface EmscriptenModule {
  FS: EmscriptenFiles;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  HEAPU8: Uint8Array;
  UTF8ToString(pointer: number): string;
  ccall(name: string, result: string | null, types: string[], values: unknown[]): any;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

declare function createPathscope(settings: object): Promise<EmscriptenModule>;
declare function addToLibrary(functions: object): void;

interface Window {
  pathscope: { describe(): any };
}

// Every browser has these, though no standard does.
interface WheelEvent {
  wheelDeltaX: number;
  wheelDeltaY: number;
}
