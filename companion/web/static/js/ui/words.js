/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} amount */
export const number = (amount) => amount.toLocaleString("en-GB", { maximumFractionDigits: 1 });

/** @param {number} amount */
export const signed = (amount) =>
  amount.toLocaleString("en-GB", { maximumFractionDigits: 1, signDisplay: "exceptZero" });

/**
 * @param {number} amount
 * @param {string} one
 * @param {string} [many]
 */
export const count = (amount, one, many = `${one}s`) => `${number(amount)} ${amount === 1 ? one : many}`;

/** @param {string[]} names */
export const list = (names) => new Intl.ListFormat("en-GB").format(names);

/**
 * Only a certainty reads 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  return `${chance > 0 && chance < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

/**
 * @param {number} first
 * @param {number} last
 */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, place) => first + place);
