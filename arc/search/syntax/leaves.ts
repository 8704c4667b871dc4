import type { TextField } from '../fields.ts';
import { isStopWord } from '../language/stop-words.ts';
import { UNSPACED, wordsOf } from '../../catalogue/words.ts';
import type { Leaf } from './tree.ts';

/** A shorter beginning would match most of the index. */
export const MIN_PREFIX = 3;

const PIECE = new RegExp(
  `${UNSPACED.source}[${UNSPACED.source}ー]*|[[\\p{L}\\p{N}\\p{M}]--${UNSPACED.source}]+\\*?`,
  'gv',
);
const CHINESE = new Intl.Segmenter('zh', { granularity: 'word' });

export interface TypedLeaf {
  leaf: Leaf;
  /** A stop word, unless capitals make it an abbreviation such as WHO or IT. */
  isStop: boolean;
}

/** A dictionary cuts Chinese and Japanese into words, but would cut a name in the wrong places. */
function unspacedLeaves(run: string, field: TextField | undefined): TypedLeaf[] {
  const words = field === 'creators' ? [run] : Array.from(CHINESE.segment(run), (s) => s.segment);
  return words.map((typed) => ({
    leaf: { kind: 'phrase', words: wordsOf(typed), typed, field },
    isStop: isStopWord(typed),
  }));
}

function spacedLeaves(piece: string, field: TextField | undefined, shouted: boolean): TypedLeaf[] {
  const words = wordsOf(piece);
  const isAbbreviation = !shouted && piece.length > 1 && piece === piece.toUpperCase();
  return words.map((word) => {
    const typed = words.length > 1 ? word : piece.replace('*', '').toLowerCase().normalize('NFKC');
    const prefix = piece.endsWith('*') && word.length >= MIN_PREFIX;
    return {
      leaf: { kind: 'word', word, typed, field, prefix },
      isStop: !prefix && !isAbbreviation && field !== 'creators' && isStopWord(word),
    };
  });
}

/** The words of text without spaces or quotes. `shouted` says that the whole query is in capitals. */
export function leavesOf(
  text: string,
  field: TextField | undefined,
  shouted: boolean,
): TypedLeaf[] {
  // Possessives and contractions: records have the word before the apostrophe too.
  const bare = text.replace(/\p{L}+n['’]t\b|(?<=\p{L})['’](s|m|d|re|ve|ll)\b/giu, '');
  const leaves = (bare.match(PIECE) ?? [])
    .flatMap((piece) =>
      UNSPACED.test(piece) ? unspacedLeaves(piece, field) : spacedLeaves(piece, field, shouted),
    )
    .filter(({ leaf }) => leaf.kind === 'word' || leaf.words.length > 0);
  // Initials and "e.g.", of which a reference or a question has many.
  if (!field && /^(\p{L}\.\p{Pd}?)+[,;:]?$/u.test(text))
    return leaves.map((each) => ({ ...each, isStop: true }));
  if (leaves.length !== 2 || !/\p{L}\p{Pd}[\p{L}\p{N}]/u.test(bare)) return leaves;
  const joined = wordsOf(bare).join('');
  return leaves.map((each) =>
    each.leaf.kind === 'word' ? { ...each, leaf: { ...each.leaf, joined } } : each,
  );
}
