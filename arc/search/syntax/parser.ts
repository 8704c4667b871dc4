// query   = all ("OR" all)*
// all     = ("AND"? operand)*
// operand = "NOT" operand | field operand | "(" query ")" | quote | identifier | text
// Whatever does not fit, such as a lone bracket or operator, is passed over.
import { isAsking, isRequestWord } from '../language/stop-words.ts';
import { wordsOf } from '../../catalogue/words.ts';
import { leavesOf } from './leaves.ts';
import { type Field, type Token, tokensOf } from './tokens.ts';
import type { Leaf, Node, Query } from './tree.ts';

/** Each word is one more pass over the index, for a common one over most of it. */
const MAX_WORDS = 64;
const MAX_DEPTH = 20;
/** With more words than these, stop words apart, a query is read as a question. */
const MAX_KEYWORDS = 4;

/** One of the things that a record must have. */
interface Part {
  node: Node;
  isFree: boolean;
  isStop?: boolean;
}

/** Stop words count only where there is nothing else. */
function withoutStopWords(parts: Part[]): Part[] {
  const telling = parts.filter(({ isStop }) => !isStop);
  return telling.some(({ node }) => node.kind !== 'not') ? telling : parts;
}

function joined(kind: 'and' | 'or', nodes: Node[]): Node[] {
  return nodes.length > 1 ? [{ kind, parts: nodes }] : nodes;
}

function allOf(parts: Part[]): Node[] {
  return joined(
    'and',
    withoutStopWords(parts).map(({ node }) => node),
  );
}

function fixed(nodes: Node[]): Part[] {
  return nodes.map((node) => ({ node, isFree: false }));
}

function yearsIn(text: string): Node[] {
  const [, from, dash, to] = /^(\d{4})?(\p{Pd}|\.\.)?(\d{4})?$/u.exec(text) ?? [];
  if (!from && !to) return [];
  return [{ kind: 'years', from: Number(from ?? 1), to: Number(to ?? (dash ? 9999 : from)) }];
}

class Parser {
  readonly #tokens: Token[];
  readonly #shouted: boolean;
  #at = 0;
  #room = MAX_WORDS;

  constructor(text: string) {
    this.#tokens = tokensOf(text);
    this.#shouted = text === text.toUpperCase() && /\p{Lu}{2}.*\s.*\s/u.test(text);
  }

  query(field: Field | undefined, depth: number): Part[] {
    const choices = [this.#all(field, depth)];
    while (this.#takes('OR')) choices.push(this.#all(field, depth));
    const given = choices.filter((parts) => parts.length > 0);
    return given.length > 1 ? fixed(joined('or', given.flatMap(allOf))) : given.flat();
  }

  #all(field: Field | undefined, depth: number): Part[] {
    const parts: Part[] = [];
    let demanded = false;
    for (let next; (next = this.#tokens[this.#at]) && next.kind !== 'OR';) {
      if (next.kind === ')' && depth > 0) break;
      if (this.#takes('AND')) demanded ||= parts.length > 0;
      else if (!this.#takes(')')) parts.push(...this.#operand(field, depth));
    }
    return demanded ? parts.map((part) => ({ ...part, isFree: false })) : parts;
  }

  #operand(field: Field | undefined, depth: number): Part[] {
    const token = this.#tokens[this.#at];
    if (!token || token.kind === ')' || token.kind === 'OR' || token.kind === 'AND') return [];
    this.#at++;
    const nests = depth < MAX_DEPTH;
    switch (token.kind) {
      case 'NOT': {
        const nodes = nests ? allOf(this.#operand(field, depth + 1)) : [];
        return fixed(nodes.map((part) => ({ kind: 'not', part })));
      }
      case 'field':
        return nests ? this.#operand(token.field, depth + 1) : [];
      case '(': {
        const parts = nests ? this.query(field, depth + 1) : [];
        if (nests) this.#takes(')');
        return parts;
      }
      case 'identifier':
        return this.#fitting([{ node: token, isFree: true }]);
      case 'quote':
      case 'text':
        return this.#fitting(this.#partsOf(token, field));
      default:
        return [];
    }
  }

  #partsOf({ kind, text }: Extract<Token, { text: string }>, given: Field | undefined): Part[] {
    const years = given === 'year' ? yearsIn(text.trim()) : [];
    if (years.length > 0) return fixed(years);
    const field = given === 'year' ? undefined : given;
    if (kind === 'text') {
      const leaves = leavesOf(text, field, this.#shouted);
      return leaves.map(({ leaf, isStop }) => ({
        node: leaf,
        isStop,
        isFree: !field && !(leaf.kind === 'word' && leaf.prefix),
      }));
    }
    const words = wordsOf(text).slice(0, MAX_WORDS);
    return words.length > 0 ? fixed([{ kind: 'phrase', words, typed: text, field }]) : [];
  }

  /** Plain words give way first, so that a long question never loses the operator at its end. */
  #fitting(parts: Part[]): Part[] {
    return parts.filter(({ node, isFree, isStop }) => {
      if (isStop && this.#room > 0) return true;
      if (this.#room <= (isFree ? 0 : -MAX_WORDS)) return false;
      this.#room -= node.kind === 'phrase' ? node.words.length : 1;
      return true;
    });
  }

  #takes(kind: Token['kind']): boolean {
    const isNext = this.#tokens[this.#at]?.kind === kind;
    if (isNext) this.#at++;
    return isNext;
  }
}

/** Reads any text as a query. */
export function parseQuery(text: string): Query {
  const parts = withoutStopWords(new Parser(text).query(undefined, 0)).slice(0, 2 * MAX_WORDS);
  const free = parts.filter(({ isFree }) => isFree).map(({ node }) => node as Leaf);
  // The dictionary knows few technical terms, and leaves them as single characters.
  const lone = free.filter((leaf) => leaf.kind === 'phrase' && leaf.words.length === 1).length;
  const isQuestion = free.length - lone / 2 > MAX_KEYWORDS || (free.length > 1 && isAsking(text));
  const topical = free.filter((leaf) => leaf.kind !== 'word' || !isRequestWord(leaf.word));
  return {
    free: isQuestion && topical.length > 0 ? topical : free,
    fixed: parts.filter(({ isFree }) => !isFree).map(({ node }) => node),
    isQuestion,
  };
}
