/* exported timelineOf */

/**
 * Merges lists of frames in the order of their evaluations, and keeps each list's own order. A moment has its `frame`,
 * the `list` that it is from, and its `index` there. A result comes after all else that took as much.
 */
function timelineOf(lists) {
  const next = lists.map(() => 0);
  const due = (list) => {
    const frame = lists[list][next[list]];
    return frame ? frame.evaluations + (frame.kind === "result" ? 0.5 : 0) : Infinity;
  };
  return lists.flat().map(() => {
    const list = next.reduce((first, _, other) => (due(other) < due(first) ? other : first), 0);
    return { list, index: next[list], frame: lists[list][next[list]++] };
  });
}
