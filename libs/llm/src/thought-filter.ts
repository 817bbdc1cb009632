const OPEN = '<think>';
const CLOSE = '</think>';

/** Separates the answer from thoughts that a server left in the content, wherever the stream cuts their tags. */
export class ThoughtFilter {
  private state: 'undecided' | 'thought' | 'answer';
  private held = '';
  private released = '';
  /** Set once it is known where the thoughts were, so that a later closing tag is only text. */
  private thoughtsFound = false;

  constructor(startsInThought: boolean) {
    this.state = startsInThought ? 'thought' : 'undecided';
  }

  /** The server sends reasoning in a field of its own, so the content does not start inside a thought. */
  reasoningCameApart(): void {
    if (this.state === 'thought' && !this.held) this.state = 'undecided';
    this.thoughtsFound = true;
  }

  /** Takes the next piece of content, and returns the part of the answer that can now be shown. */
  push(piece: string): string {
    this.held += piece;
    while (this.state !== 'answer') {
      const movedOn = this.state === 'thought' ? this.skipThought() : this.decide();
      if (!movedOn) return '';
    }
    return this.release();
  }

  /** Returns the end of the answer, when that was held back because it looked like the start of a tag. */
  flush(): string {
    return this.state === 'thought' ? '' : this.release();
  }

  /** A chat template may open the thought itself. Without warning, that shows only when the thought closes. */
  get answer(): string {
    const close = this.released.indexOf(CLOSE);
    const closesThought = !this.thoughtsFound && close >= 0 && !this.released.slice(0, close).includes(OPEN);
    return this.released.slice(closesThought ? close + CLOSE.length : 0).trim();
  }

  private decide(): boolean {
    this.held = this.held.trimStart();
    if (this.held.length < OPEN.length && OPEN.startsWith(this.held)) return false;
    this.state = this.held.startsWith(OPEN) ? 'thought' : 'answer';
    return true;
  }

  private skipThought(): boolean {
    const close = this.held.indexOf(CLOSE);
    if (close < 0) {
      this.held = this.held.slice(-CLOSE.length);
      return false;
    }
    this.held = this.held.slice(close + CLOSE.length);
    this.state = 'undecided';
    this.thoughtsFound = true;
    return true;
  }

  private release(): string {
    const text = this.held;
    this.held = '';
    this.released += text;
    return text;
  }
}
