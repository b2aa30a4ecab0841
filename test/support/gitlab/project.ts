import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Sandbox } from "../sandbox.ts";

/** In a subgroup, on a server that lives in a folder. */
export const PROJECT = "acme/web/shop";
export const URL_ROOT = "/gitlab";
export const [TOKEN, JOB_TOKEN] = ["dummy-gitlab-token", "dummy-job-token"];
export const BOT = "project_7_bot_5f3a";
export const IID = 12;

/** By name: an id, and a role. `reporter` is a member without write access. */
export const USERS = { [BOT]: [2, 30], maintainer: [3, 40], author: [4, 30], reporter: [5, 20], stranger: [6] };
export const userOf = (username: string) => ({ id: USERS[username][0], username, name: username, state: "active" });

/** What the server holds: one project with one merge request, from the sandbox's branch `feature` to `main`. */
export function createProject(box: Sandbox, isFromFork: boolean) {
  const gitRoot = join(box.folder, "gitlab");
  const bare = join(gitRoot, `${PROJECT}.git`);
  box.git("init", "-q", "--bare", "--template=", "-b", "main", bare);
  const git = (...args: string[]) => box.git("--git-dir", bare, ...args);
  const mergeRequest = {
    iid: IID,
    title: "Change the cart",
    description: "",
    author: userOf(isFromFork ? "stranger" : "author"),
    draft: false,
    labels: [],
    source_project_id: isFromFork ? 8 : 7,
    target_project_id: 7,
    diff_refs: null,
  };
  const [versions, discussions] = [[], []];
  let lastId = 100;

  function push() {
    box.git("push", "-q", "--force", bare, "main", "feature", `feature:refs/merge-requests/${IID}/head`);
    const [start_sha, head_sha] = git("rev-parse", "main", "feature").split("\n");
    mergeRequest.diff_refs = { base_sha: git("merge-base", "main", "feature"), start_sha, head_sha };
    versions.push(mergeRequest.diff_refs);
  }
  /** Without a discussion, the note starts one. */
  function addNote(by: string, body: string, { discussion = undefined, ...fields } = {}) {
    const first = discussion?.notes[0];
    const type = first?.type ?? (fields.position ? "DiffNote" : null);
    const created_at = new Date().toISOString();
    const note = {
      id: ++lastId,
      type,
      body,
      author: userOf(by),
      created_at,
      system: false,
      internal: false,
      ...fields,
    };
    // An answer in a resolved thread leaves it resolved.
    if (type && !note.system) markResolved(note, first?.resolved ? by : null);
    if (discussion) discussion.notes.push(note);
    else discussions.push({ id: String(lastId).padStart(40, "d"), individual_note: !type, notes: [note] });
    return note;
  }
  const markResolved = (note, by: string | null) =>
    Object.assign(note, {
      resolved: by !== null,
      resolved_by: by && userOf(by),
      resolved_at: by && new Date().toISOString(),
    });
  function resolve(discussion, by: string | null) {
    for (const note of discussion.notes.filter(({ system }) => !system)) markResolved(note, by);
  }

  push();
  return {
    ...{ box, gitRoot, git, mergeRequest, versions, discussions, push, addNote, resolve },
    fileUrl: pathToFileURL(bare).href,
    issues: new Map<number, object>(),
    awards: [] as { awardable_id: number; name: string; user: object }[],
    threads: () => discussions.filter(({ notes: [first] }) => first.position && first.author.username === BOT),
    summaries: () =>
      discussions.map(({ notes }) => notes[0]).filter(({ body }) => body.startsWith("<!-- quorum:summary")),
  };
}

export type Project = ReturnType<typeof createProject>;
