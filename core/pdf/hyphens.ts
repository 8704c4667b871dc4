// A hyphen at a line's end may belong to the word ("domain-wall") or not ("infor-mation"). A full
// text holds the likelier reading and marks the place, so that search can offer the other one too.

/** The soft hyphen. It follows a hyphen that was kept, and stands for one that was dropped. */
const BREAK = '\u00ad';
const AT_LINE_END = /(?<!\p{L})(\p{L}+)[-\u00ad\u2010]\n(?=(\p{Ll}+|\p{Lu}{2,}))/gu;
const MARKED = /(?<!\p{L})(\p{L}+)(-?)\u00ad(?=(\p{L}+))/gu;
const KEEPS_HYPHEN = /^(self|well|non|high|low|long|short|large|small|real|cross|two|three)$/;

/** The words of a text, less those broken across lines. They tell which hyphens are real. */
export function vocabularyOf(text: string): Set<string> {
  const unbroken = text.toLowerCase().replace(/(?<!\p{L})\p{L}+-\n\p{L}+/gu, ' ');
  const pairs = Array.from(unbroken.matchAll(/(?<!\p{L})(\p{L}+-)(?=(\p{L}+))/gu));
  return new Set([...(unbroken.match(/\p{L}+/gu) ?? []), ...pairs.map(([, a, b]) => `${a}${b}`)]);
}

function isCompound(head: string, tail: string, vocabulary: Set<string>): boolean {
  const [first, second] = [head.toLowerCase(), tail.toLowerCase()];
  if (vocabulary.has(`${first}-${second}`)) return true;
  if (vocabulary.has(first + second)) return false;
  const words = [first, second].every((half) => half.length > 3 && vocabulary.has(half));
  return words || KEEPS_HYPHEN.test(first) || tail !== second;
}

/** Joins the words that line breaks split, and marks each such place. */
export function mendWords(text: string, vocabulary: Set<string>): string {
  return text
    .replace(/\u00ad(?!\n)/g, '')
    .replace(AT_LINE_END, (_, head: string, tail: string) =>
      isCompound(head, tail, vocabulary) ? `${head}-${BREAK}` : head + BREAK,
    );
}

export function withoutMarks(text: string): string {
  return text.replaceAll(BREAK, '');
}

/** For an index: the text, and then the other reading of each marked word between its neighbours. */
export function withBothReadings(text: string): string {
  if (!text.includes(BREAK)) return text;
  const others = Array.from(
    text.matchAll(MARKED),
    ({ 0: found, 1: head, 2: hyphen, 3: tail = '', index }) => {
      const end = index + found.length + tail.length;
      const before = /\S*\s?$/.exec(text.slice(Math.max(0, index - 30), index))?.[0];
      const after = /^\S*\s?\S*/.exec(text.slice(end, end + 30))?.[0];
      return `${before}${head}${hyphen ? '' : '-'}${tail}${after}`;
    },
  );
  return withoutMarks([text, ...others].join('\n'));
}

/** For a snippet: the text with each marked word read as the reader sought it, if they did. */
export function readAs(text: string, isSought: (word: string) => boolean): string {
  if (!text.includes(BREAK)) return text;
  const read = text.replace(MARKED, (_, head: string, hyphen: string, tail: string) => {
    if (isSought(head + tail) && !(isSought(head) && isSought(tail))) return head;
    return isSought(head) || isSought(tail) ? `${head}-` : head + hyphen;
  });
  return withoutMarks(read);
}
