// What the build scripts supply.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}

/** The player's module, as pack.js writes it. */
declare module "zeddy-packed" {
  const text: string;
  export default text;
}

/** The script of the worker that reads recordings. */
declare module "zeddy-reader" {
  const text: string;
  export default text;
}

/** The scripts that hold the workbench's module, in order. */
declare const WORKBENCH_PARTS: string[];
