// xz-decompress asks for this module of Node's, but in a browser never uses it.

export {};
