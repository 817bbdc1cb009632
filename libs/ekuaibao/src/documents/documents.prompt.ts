export const GET_DOCUMENT = `Reads one of the user's own documents in Ekuaibao (易快报) by its code, such as S26000042. \
Call it to learn where a requisition stands. It returns the fields with their labels, the state in plain words, \
who holds the document now, and the reason if it was sent back. Someone else's code is not found.`;

export const LIST_DOCUMENTS = `Lists the user's own requisitions in Ekuaibao (易快报), newest first, each with its code, amount, state and \
who holds it now. One call returns one page: while "total" is larger than what you have seen, call again with a \
higher "offset", and never add up the amounts of one page as if it were all.`;

export const SUBMIT_DOCUMENT = `Submits one of the user's own drafts in Ekuaibao (易快报), or a document that was sent back, for approval. \
It first shows the user a form, to confirm or to choose approvers. Tell the user its "message", \
since Ekuaibao may bounce the document.`;
