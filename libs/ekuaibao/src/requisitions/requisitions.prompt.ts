export const CREATE_EXPENSE = `Makes one requisition (申请单) in Ekuaibao (易快报) for the user, such as for a trip or a purchase. \
Pass the user's own sentence in "user_input", unchanged: do not work out dates, amounts or ids, and add nothing that the user did not say. \
It asks for what is missing, then shows every value for the user to confirm, and writes nothing before that. \
Only the user may accept: show them the form first. Accepting saves a draft, and with "submit": true it goes to the approvers. \
Each call is a new requisition, so carry on an unfinished one by its task and never by calling again. Tell the user the "message" of the result.`;
