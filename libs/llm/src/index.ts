export { LlmGateway } from './llm-gateway.js';
export type { Assistant } from './llm.contract.js';
export { LlmModule } from './llm.module.js';
export { ModelCalls } from './model-calls.store.js';
export type { ChatMessage, Completion, ModelRequest, ModelRoute } from './model-request.js';
export { ModelsCheck } from './models.check.js';
export { ProviderChoice } from './provider-choice.js';
export { readJson } from './read-json.js';
export { countPromptTokens, countTokens, countTokensAtMost, fitTokens } from './tokens.js';
