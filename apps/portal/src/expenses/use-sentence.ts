import { useKeptText } from '../ui/use-kept-text.js';

/** What is typed for the next requisition. */
export const useSentence = (): ReturnType<typeof useKeptText> => useKeptText('sentence');
