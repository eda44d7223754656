/** The name itself if it is free, and else with the first number from 2 that makes it so. */
export function freeName(name: string, isTaken: (name: string) => boolean, separator = " "): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}${separator}${number}`;
  return free;
}
