import type { ChatMessage } from './model-request.js';

export const GREETING: ChatMessage = { role: 'user', content: 'This is a connection test. Reply with: OK' };
