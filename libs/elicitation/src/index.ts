export { checkedReply, type UncheckedReply } from './checked-reply.js';
export * from './elicitation-adapter.js';
export { ElicitationModule } from './elicitation.module.js';
export { fieldsOf } from './fields-of.js';
export type { FormRequest } from './form-request.js';
export { olderSchemaOf, valuesFromOlder } from './older-revision.js';
export type { RequestedSchema } from './requested-schema.js';
export { schemaOf } from './schema-of.js';
