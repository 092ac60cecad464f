// What the functions and signs of the rule language mean. A test holds the functions to the engine's table.
import { element } from "../dom.js";

/** @type {Record<string, string>} */
export const functions = {
  "min(a, b)": "the least of its arguments, or of a list",
  "max(a, b)": "the greatest of its arguments, or of a list",
  "abs(n)": "n without its sign",
  "gcd(a, b)": "the greatest common divisor",
  "lcm(a, b)": "the least common multiple",
  "xor(a, b)": "the sum in binary without carries, also of a list: xor(6, 3) is 5",
  "ctz(n)": "how often 2 divides n; 0 for n = 0",
  "popcount(n)": "how many binary digits of n are 1",
  "bit_length(n)": "how many binary digits n has",
  "odd_part(n)": "n without its factors 2: odd_part(40) is 5",
  "odious(i)": "1, 2, 4, 7, 8, …: the numbers with an odd count of binary 1s, from i = 0",
  "isqrt(n)": "the square root, rounded down",
  "is_square(n)": "whether n is a square",
  "triangular_root(n)": "the greatest k with k(k+1)/2 ≤ n",
  "valuation(n, p)": "how often p divides n; 0 for n = 0",
  "ilog(n, base)": "the logarithm, rounded down; the base is 10 if left out",
  "digit(n, place, base)": "a digit of n, where place 0 is the units; the base is 10 if left out",
  "digit_sum(n, base)": "the sum of the digits of n; the base is 10 if left out",
  "big_omega(n)": "how many prime factors n has, with repeats",
  "omega(n)": "how many distinct primes divide n",
  "least_prime_factor(n)": "the least prime that divides n; n itself for 0 and 1",
  "greatest_prime_factor(n)": "the greatest prime that divides n; n itself for 0 and 1",
  "divisor_count(n)": "how many divisors n has",
  "prime_count(n)": "how many primes are at most n",
  "is_prime(n)": "whether n is prime",
  "totient(n)": "how many k from 1 to n have gcd(k, n) = 1",
  "factorial(n)": "1 · 2 · … · n",
  "fibonacci(i)": "0, 1, 1, 2, 3, 5, …, from i = 0",
  "is_fibonacci(n)": "whether n is a Fibonacci number",
  "zeckendorf_least(n)": "the least term when n is a sum of Fibonacci numbers, no two of them neighbours",
  "beatty(n, a, b, c)": "n(a + √b)/c, rounded down: beatty(n, 1, 5, 2) is n times the golden ratio",
  "G(n)": "in a formula, that same formula at another position",
  "sum(xs)": "the sum of a list, or of a generator such as x*x for x in xs",
  "len(xs)": "how many items a list or word has",
  "count(xs, x)": "how often x is in xs",
  "all(xs)": "whether every item holds",
  "any(xs)": "whether some item holds",
  "set(xs)": "the distinct items, ascending",
  "sorted(xs)": "the items, ascending",
  "reversed(xs)": "the items from the last to the first",
  "tuple(xs)": "the items of a range or a generator, as a list",
  "zip(xs, ys)": "the pairs of items in the same place",
  "enumerate(xs)": "the pairs of a place, from 0, and its item",
  "divisors(n)": "the divisors, with 1 and n",
  "prime_factors(n)": "the primes that divide n",
  "primes(n)": "the primes up to n",
  "digits(n, base)": "the digits from the units up; the base is 10 if left out",
  "below(xs)": "the lists of the same length that are nowhere above xs, with xs itself",
  "subsets(xs)": "each choice of the items, as a list",
};

/** Each with the pattern that finds it in a formula. @type {[string, string, RegExp][]} */
const signs = [
  ["c ? a : b", "a if c holds, and otherwise b", /\?/],
  ["[4, 0, 1][i]", "item i of the list, counted from 0", /\]\[/],
  ["xs[i:j]", "the items from place i up to but not including j, as in Python", /\w\[[^\]]*:/],
  ["a % b", "the remainder of a divided by b", /%/],
  ["a / b", "the quotient, rounded down", /\//],
  ["a ** b", "a to the power b", /\*\*/],
  ["a ^ b", "xor, the sum in binary without carries", /\^/],
  ["a & b, a | b", "the binary digits that are 1 in both, and in either", /[&|]/],
  ["a << b, a >> b", "a times 2**b, and a / 2**b", /<<|>>/],
];

/** @param {string[][]} entries */
function definitions(entries) {
  const items = entries.flatMap(([term, meaning]) => [
    element("dt", {}, element("code", {}, term)),
    element("dd", {}, meaning),
  ]);
  return element("dl", { class: "glossary" }, ...items);
}

export function wholeGlossary() {
  return definitions([...signs.map(([term, meaning]) => [term, meaning]), ...Object.entries(functions)]);
}

/** @param {string} formulas */
export function glossaryFor(formulas) {
  const called = new Set(formulas.match(/\w+(?=\()/g));
  const used = [
    ...Object.entries(functions).filter(([term]) => called.has(term.split("(")[0])),
    ...signs.filter(([, , pattern]) => pattern.test(formulas)).map(([term, meaning]) => [term, meaning]),
  ];
  return used.length > 0 ? [definitions(used)] : [];
}
