import { type ComponentProps, lazy, type ReactNode, Suspense } from 'react';
import { Pending } from '../ui/pending.js';

// The first screen can do without the grid and its editor.
const FileReading = lazy(async () => ({ default: (await import('../reading/file-reading.js')).FileReading }));

export function LazyReading(props: ComponentProps<typeof FileReading>): ReactNode {
  return (
    <Suspense fallback={<Pending />}>
      <FileReading key={props.file.id} {...props} />
    </Suspense>
  );
}
