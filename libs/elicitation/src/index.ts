export { checkedReply } from './checked-reply.js';
