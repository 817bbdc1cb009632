import { Children, type ReactNode, useMemo, useRef } from 'react';
import { CopyButton } from '../ui/copy-button.js';
import classes from './code-block.module.css';
import { useModule } from './use-module.js';

const NAMES: Record<string, string> = { sql: 'SQL', python: 'Python', json: 'JSON' };

/** Children that are not text, such as marked figures, stay as they are. */
export function CodeBlock({
  language = '',
  children,
}: {
  language?: string;
  children: ReactNode;
}): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const highlighter = useModule('highlight', () => import('./highlight.js'));
  const code = useMemo(
    () =>
      Children.map(children, (child) =>
        highlighter && typeof child === 'string' ? highlighter.highlight(child, language) : child,
      ),
    [children, highlighter, language],
  );
  return (
    <div className={classes.block}>
      <div className={classes.bar} data-language={Object.hasOwn(NAMES, language) ? NAMES[language] : ''}>
        <CopyButton source={block} variant="subtle" color="gray" c="dimmed" size="compact-xs" />
      </div>
      <pre ref={block} tabIndex={0}>
        {code}
      </pre>
    </div>
  );
}
