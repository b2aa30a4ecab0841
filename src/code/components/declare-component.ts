import { posix } from "node:path";
import type { Binding, Outline } from "../outline/outline.ts";

/** A component is its file's default export, and a definition named like the file. A class component declares itself. */
export function declareComponent(outline: Outline): Binding | undefined {
  const { path, text, top, exports } = outline;
  const stated = exports.get("default");
  if (stated?.isStatement || (stated?.value.kind === "declared" && stated.value.binding.kind === "class")) return;
  const name = posix.basename(path);
  const binding: Binding = {
    ...{ name, kind: "class", outline, scope: top, inner: undefined, start: 0, bodyStart: 0, end: text.length },
    ...{ line: 1, nameLine: 1, endLine: text.trimEnd().split("\n").length, isWrapped: true, isStatement: false },
    ...{ qualifier: undefined, annotation: undefined, value: undefined, owner: undefined, parameters: undefined },
    bases: [],
  };
  outline.bindings.push(binding);
  top.bindings.set(name, [binding]);
  exports.set("default", { value: { kind: "declared", binding }, line: 1, isStatement: false });
  return binding;
}

export const isWholeComponent = ({ name, outline }: Binding): boolean =>
  outline.component !== undefined && name === posix.basename(outline.path);
