import type { Form } from './form.contract.js';

/** Thrown through a capability's `run`, to free its worker until the form has a reply. */
export class Suspension extends Error {
  constructor(
    readonly form: Form,
    readonly inPlace = false,
  ) {
    super('The task waits for a reply to its form');
  }
}
