import { type RefCallback, useCallback, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Viewport } from './geometry.js';

/** The part of a scrolling element that is in view. */
export function useViewport(): [RefCallback<HTMLElement>, Viewport] {
  const [viewport, setViewport] = useState<Viewport>({ top: 0, left: 0, width: 0, height: 0 });
  const ref = useCallback((element: HTMLElement) => {
    function measure(): void {
      const { scrollTop: top, scrollLeft: left, clientWidth: width, clientHeight: height } = element;
      // Drawn a frame later, a fast scroll would show a blank.
      flushSync(() => setViewport({ top, left, width, height }));
    }
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, []);
  return [ref, viewport];
}
