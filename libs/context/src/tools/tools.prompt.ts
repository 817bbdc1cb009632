export const GET_CONTEXT = `Gathers context within a token budget, with secrets removed: a project's files, outlines and dependencies (code), \
the user's messages (conversation), tables (database), tasks (task), notes and documents (knowledge), and the server's runtime (environment). \
Name files in scope.files to get them first, and say in scope.query what you are looking for. \
metadata lists what was left out or shortened, and any provider that failed. One call returns about 12,000 tokens at most. \
To learn only what has changed, pass an earlier contextId as since.`;

export const UPDATE_CONTEXT = `Lays changes over a context that get_context returned, like an editor's unsaved buffers. \
Nothing is written to a file or a conversation. All updates apply or none does. get_context with the same contextId reads them back.`;

export const CONTEXT_RESOURCES = `Context as get_context gives it. The id is a type, such as code or conversation, or code/files/<path> for one file of the project.`;
