// The module that emscripten makes of the library and web/engine.

export interface Module {
  _grundy_call(request: number): number;
  _malloc(bytes: number): number;
  _free(address: number): void;
  lengthBytesUTF8(text: string): number;
  stringToUTF8(text: string, address: number, bytes: number): void;
  UTF8ToString(address: number): string;
}

export default function load(settings: {
  onProgress(unit: string, done: number, total: number): void;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<Module>;
