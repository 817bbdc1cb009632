import type { Provider } from '@app/core';

export interface ModelRoute {
  provider: Provider;
  /** Sends the request to the internal model, whatever `provider` says. */
  internalOnly: boolean;
}

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface ModelRequest extends ModelRoute {
  requestId: string;
  /** Null for work that nobody asked for. */
  userId: number | null;
  messages: ChatMessage[];
  signal: AbortSignal;
  /** Receives the answer as it arrives. A call is not retried once this has been given text. */
  onText?: (piece: string) => void;
}

export interface Usage {
  promptTokens: number;
  completionTokens: number;
}

export interface Completion {
  /** The answer, without the model's reasoning. */
  text: string;
  usage: Usage;
}
