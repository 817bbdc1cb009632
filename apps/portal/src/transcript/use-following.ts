import { type RefObject, useLayoutEffect } from 'react';

const NEAR_THE_END_PX = 48;

/** Scrolls along with an exchange that grows, and back to its top for the answer, unless the user has scrolled away. */
export function useFollowing(exchange: RefObject<HTMLElement | null>, isGrowing: boolean): void {
  useLayoutEffect(() => {
    const element = exchange.current;
    const scroller = element && scrollerOf(element);
    if (!isGrowing || !scroller) return;

    let height = scroller.scrollHeight;
    const wasAtTheEnd = (): boolean =>
      Math.min(height, scroller.scrollHeight) - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END_PX;
    const growth = new ResizeObserver(() => {
      if (wasAtTheEnd()) scroller.scrollTop = scroller.scrollHeight;
      height = scroller.scrollHeight;
    });
    growth.observe(element);
    return () => {
      growth.disconnect();
      if (wasAtTheEnd()) element.scrollIntoView();
    };
  }, [exchange, isGrowing]);
}

function scrollerOf({ parentElement: parent }: HTMLElement): HTMLElement | null {
  return !parent || getComputedStyle(parent).overflowY === 'auto' ? parent : scrollerOf(parent);
}
