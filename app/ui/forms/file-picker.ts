import { html, nothing, type TemplateResult } from 'lit';

interface FilePicker {
  label: string;
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  accept?: string;
  look?: 'primary' | 'compact';
}

/** A real file input, dressed as a button. */
export function filePicker({ label, onFiles, multiple, accept, look }: FilePicker): TemplateResult {
  const onChange = ({ target }: { target: HTMLInputElement }): void => {
    const files = [...(target.files ?? [])];
    // Otherwise choosing the same file again would fire no event.
    target.value = '';
    if (files.length > 0) onFiles(files);
  };
  return html`<label class="button picker ${look ?? ''}">
    ${label}
    <input type="file" ?multiple=${multiple} accept=${accept ?? nothing} @change=${onChange} />
  </label>`;
}
