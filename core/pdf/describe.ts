import { getDocumentProxy } from 'unpdf';
import { LIMITS, type Metadata } from '../record.ts';

/** What a PDF says about itself. It never throws: a file that cannot be read says nothing. */
export async function describePdf(bytes: Uint8Array): Promise<Partial<Metadata>> {
  try {
    // PDF.js takes the buffer away from its caller, so it gets a copy.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    try {
      const { items } = await (await pdf.getPage(1)).getTextContent();
      const runs = items.filter((item) => 'str' in item).filter(({ dir }) => dir === 'ltr');
      const largest = Math.max(...runs.map(({ height }) => height));
      const words = runs.filter(({ height }) => height === largest).map(({ str }) => str.trim());
      const title = words.join(' ').trim();
      return title && title.length <= LIMITS.line ? { title } : {};
    } finally {
      await pdf.destroy();
    }
  } catch {
    return {};
  }
}
