version: 1
message: Share one pattern between tag validation and extraction
before:
  src/tags.mjs: |
    /** The distinct tags in a note, in order of first use. */
    export function extractTags(note) {
      return [...new Set(note.toLowerCase().match(/#[a-z][a-z0-9-]{1,29}/g) ?? [])];
    }

    export function hasTag(note) {
      return /#[a-z][a-z0-9-]{1,29}/.test(note.toLowerCase());
    }

    /** Notes that the weekly digest asks their authors to tag. */
    export function untagged(notes) {
      return notes.filter((note) => !hasTag(note.text));
    }
after:
  src/tags.mjs: |
    const TAG = /#[a-z][a-z0-9-]{1,29}/g;

    /** The distinct tags in a note, in order of first use. */
    export function extractTags(note) {
      return [...new Set(note.toLowerCase().match(TAG) ?? [])];
    }

    export function hasTag(note) {
      return TAG.test(note.toLowerCase());
    }

    /** Notes that the weekly digest asks their authors to tag. */
    export function untagged(notes) {
      return notes.filter((note) => !hasTag(note.text));
    }
defects:
  - file: src/tags.mjs
    line: 9
    title: The shared global regex keeps lastIndex between test calls
    description: >-
      TAG has the g flag, so TAG.test is stateful: after a match lastIndex stays advanced, and the next hasTag call
      starts mid-string and returns false for a note that has a tag.
test:
  test.mjs: |
    import assert from "node:assert/strict";
    import { untagged } from "./src/tags.mjs";

    assert.deepEqual(untagged([{ text: "call the bank #money" }, { text: "#home fix tap" }]), []);
