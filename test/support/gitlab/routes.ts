import type { Operation } from "./api-description.ts";
import { faultOfPosition } from "./positions.ts";
import { BOT, type Project, USERS, userOf } from "./project.ts";

export type Answer = { status: number; body?: unknown; headers?: Record<string, string>; fault?: string };

const found = (body: unknown, status = 200): Answer =>
  body ? { status, body } : { status: 404, body: { message: "404 Not found" } };

function paged(items: unknown[], { page = "1", per_page = "20" }): Answer {
  const [number, size] = [Number(page), Math.min(Number(per_page), 100)];
  const headers = { "x-next-page": items.length > number * size ? String(number + 1) : "" };
  return { status: 200, body: items.slice((number - 1) * size, number * size), headers };
}

export const BAD_POSITION: Answer = {
  status: 400,
  body: { message: `400 Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}` },
};

/** Each takes the parameters of the path, the query and the body together. */
export function routesOf(project: Project): Record<Operation, (given) => Answer> {
  const { discussions, addNote } = project;
  const discussionOf = ({ discussion_id }) => discussions.find(({ id }) => id === discussion_id);
  const noteOf = ({ note_id }) => discussions.flatMap(({ notes }) => notes).find(({ id }) => id === Number(note_id));
  function editNote(given): Answer {
    const note = noteOf(given);
    if (note && note.author.username !== BOT) return { status: 403, fault: "the note is somebody else's" };
    return found(note && Object.assign(note, { body: given.body }));
  }
  return {
    user: () => found(userOf(BOT)),
    member({ user_id }) {
      const [name, [, access_level] = []] = Object.entries(USERS).find(([, [id]]) => id === Number(user_id)) ?? [];
      return found(access_level && { ...userOf(name), access_level });
    },
    issue: ({ issue_iid }) => found(project.issues.get(Number(issue_iid))),
    mergeRequests: (given) => paged([project.mergeRequest], given),
    mergeRequest: () => found(project.mergeRequest),
    discussions: (given) => paged(discussions, given),
    startDiscussion({ body, position }) {
      const fault = faultOfPosition(project.git, project.versions, position);
      if (fault) return { ...BAD_POSITION, fault: `${fault}: ${JSON.stringify(position)}` };
      addNote(BOT, body, { position });
      return found(discussions.at(-1), 201);
    },
    resolve(given) {
      const discussion = discussionOf(given);
      if (discussion?.individual_note) return { status: 403, body: { message: "403 Forbidden" } };
      if (discussion) project.resolve(discussion, given.resolved ? BOT : null);
      return found(discussion);
    },
    reply: (given) => found(discussionOf(given) && addNote(BOT, given.body, { discussion: discussionOf(given) }), 201),
    addNote: ({ body }) => found(addNote(BOT, body), 201),
    editNote,
    editInThread: (given) => (discussionOf(given)?.notes.includes(noteOf(given)) ? editNote(given) : found(undefined)),
    awards: (given) =>
      paged(
        project.awards.filter(({ awardable_id }) => awardable_id === Number(given.note_id)),
        given,
      ),
  };
}
