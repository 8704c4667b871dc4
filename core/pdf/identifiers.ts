import { isArxivId } from '../identifiers.ts';
import { doiIn } from '../text/find-identifiers.ts';
import { isImprint, isMasthead } from './headings.ts';
import { type Line, neighbour, type Page, sameSize } from './lines.ts';
import { isProse, squash } from './prose.ts';
import type { Paper } from './read.ts';

/** What templates print until the publisher has given a DOI. */
const PLACEHOLDER = /x{4}|n{5}|\.doi$|\/0+(\.0+)*$|1122445\.1122456/i;
const LABEL_ONLY = /^(doi|https?:\/\/(dx\.)?doi\.org\/|[\s:：])*10\.\S+$/i;

/** Words by which a paper points at itself. */
const OWN =
  /cite this (article|paper|work)|^citation:|to link to this|digital object identifier|version of record|(final|published|authenticated) version|(bio|med)rxiv preprint/i;
/** Words by which it points at something else. */
const OTHER =
  /^\[\d+\]|^\d+\. |\b(see|cf|data(sets?)?|code|software|supplement\w*|deposited|archived|available (at|from|in|on)|original (article|paper)|erratum|correction|comment(ary)? on|reply|refers to|related|companion|earlier|previous)\b/i;
const REFERENCE = /\bet al\b|\p{Lu}\p{Ll}+,? \p{Lu}\p{Lu}?[.,]|\p{Lu}\. \p{Lu}\p{Ll}+,/u;

function realDoiIn(text: string): string | undefined {
  const doi = doiIn(text);
  return doi && !PLACEHOLDER.test(doi) ? doi : undefined;
}

/** The line, with the end of a DOI that the next line holds. */
function unbroken(page: Page, line: Line): string {
  if (!/\b10\.(\d{4,9}(\/(\S*[./_-])?)?)?$/.test(line.text)) return line.text;
  const next = neighbour(page, line, 1, 1.6)?.text ?? '';
  return line.text + (/^(?!\d{4} \w|\d+\.? \p{Lu})[\w./()-]*\d[\w./()-]*/u.exec(next)?.[0] ?? '');
}

/** The few lines that lead up to a line in its paragraph, nearest first. */
function leadUp(page: Page, line: Line, most = 4): Line[] {
  const over = most > 0 ? neighbour(page, line, -1, 1.5) : undefined;
  return over && sameSize(over.size, line.size) ? [over, ...leadUp(page, over, most - 1)] : [];
}

interface Mention {
  doi: string;
  /** The paper says that this is its own. */
  claimed: boolean;
  /** It stands by itself or in a margin, and nothing says that it is another work's. */
  displayed: boolean;
}

function mentionsIn(page: Page, title: string): Mention[] {
  const references = page.lines.findIndex(({ text }) =>
    /^(\d+\.? )?(references|bibliography|literature cited|参考文献)$/i.test(text),
  );
  return page.lines.flatMap((line, index) => {
    const text = unbroken(page, line);
    const doi = realDoiIn(text);
    if (!doi) return [];
    const before = leadUp(page, line);
    const near = [text, before[0]?.text ?? ''].map((part) => part.replace(doiIn(part), ''));
    const paragraph = [...before.toReversed(), line].map((part) => part.text);
    const listed = references >= 0 && index > references;
    const titled = title.length > 20 && squash(paragraph.join('')).includes(title);
    const other = near.some((part) => OTHER.test(part));
    const after = /^cite this/i.test(neighbour(page, line, 1, 2)?.text ?? '');
    const said = (other ? near : paragraph).some((part) => OWN.test(part));
    const inMargin = Math.abs(line.y / page.height - 0.5) > 0.41;
    const inSentence = before
      .slice(0, 1)
      .some((over) => isProse(over) && !isImprint(over.text) && !isMasthead(over.text));
    const cited = other || listed || paragraph.some((part) => REFERENCE.test(part));
    const alone = LABEL_ONLY.test(text) && !inSentence;
    const header = inMargin && line.y < page.height / 2 && !other;
    return {
      doi,
      claimed: said || after || (titled && !listed && !other),
      displayed:
        header ||
        (!cited && (alone || isMasthead(text) || (inMargin && !inSentence && !isProse(line)))),
    };
  });
}

/** The paper's own DOI, never one that it only cites. */
export function findDoi({ first, later, embedded }: Paper, title: string): string | undefined {
  const stated = embedded('prism:doi', 'crossmark:doi', 'pdfx:doi', 'doi', 'dc:identifier');
  // Publishers put the paper's citation in its subject; authors put its abstract there.
  const subjects = embedded('subject', 'title').filter((text) => /doi\S* ?10\.\S+$/i.test(text));
  const given = [...stated, ...subjects.filter((text) => text.length < 200 && !OTHER.test(text))];
  const [onFirst = [], ...onLater] = [first, ...later].map((page) =>
    mentionsIn(page, squash(title)),
  );
  const repeated = ({ doi }: Mention): boolean =>
    onLater.some((mentions) => mentions.some((other) => other.displayed && other.doi === doi));
  const printed =
    onFirst.find(repeated) ??
    onFirst.find(({ claimed }) => claimed) ??
    onFirst.find(({ displayed }) => displayed) ??
    onLater.flat().find(({ claimed }) => claimed);
  return given.map(realDoiIn).find(Boolean) ?? printed?.doi;
}

/** Only arXiv's own stamp counts: identifiers in the text are those of cited papers. */
export function findArxivId(page: Page): string | undefined {
  const upright = page.lines.map(({ text }) => /^arXiv:(\S+) +\[\S+\] \d+ \w{3} \d{4}$/.exec(text));
  const id = (/arXiv: ?(\S+)/.exec(page.sideways) ?? upright.find(Boolean))?.[1];
  return id && isArxivId(id) ? id : undefined;
}
