/**
 * Runs the server's network on its keys. Step 0 is the input, and each later one follows a pass.
 * A step's `order[wire]` is the position in `keys` of the key on that wire.
 */
export function stepsOf({ keys, launches }) {
  const steps = [{ order: [...keys.keys()], swaps: [] }];
  launches.forEach((launch, launchIndex) => {
    for (const pass of launch.passes) {
      const order = [...steps.at(-1).order];
      const swaps = pass.comparators.filter(
        ({ low, high }) => keys[order[low]].rank > keys[order[high]].rank,
      );
      for (const { low, high } of swaps) [order[low], order[high]] = [order[high], order[low]];
      steps.push({ order, swaps, pass, launch, launchNumber: launchIndex + 1 });
    }
  });
  return steps;
}
