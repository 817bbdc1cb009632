import PQueue from 'p-queue';

/** A few at a time. After a failure no more are begun. */
export async function inParallel<Item, Output>(
  items: Item[],
  concurrency: number,
  work: (item: Item) => Promise<Output>,
): Promise<Output[]> {
  const queue = new PQueue({ concurrency });
  try {
    return await queue.addAll(items.map((item) => () => work(item)));
  } finally {
    queue.clear();
  }
}
