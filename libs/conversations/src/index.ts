export { ConversationsModule } from './conversations.module.js';
export { Conversations } from './conversations.service.js';
