import type { SyntheticEvent } from 'react';

/** A form's `onSubmit` that runs a mutation. */
export const submitting =
  (mutation: { mutate: () => void }) =>
  (event: SyntheticEvent): void => {
    event.preventDefault();
    mutation.mutate();
  };
