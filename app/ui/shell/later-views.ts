// Getting online needs none of these, so they load after the first screen. The shell names them by tag.
import '../editor/draft-editor.ts';
import '../state/intake/file-taking.ts';
import '../intake/import-view.ts';
import '../library/bulk-editor.ts';
import '../mail/mail-choice.ts';
import '../record/record-view.ts';
import '../settings/settings-view.ts';
import '../usage/usage-view.ts';
