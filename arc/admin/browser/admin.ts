import './admin.css';

/** Signs in with the printed link, and takes its secret out of the address bar and the history. */
function useLink(): void {
  const secret = new URLSearchParams(location.hash.slice(1)).get('secret');
  if (!secret) return;
  history.replaceState(null, '', location.pathname);
  const field = document.querySelector<HTMLInputElement>('#sign-in #secret');
  if (!field) return;
  field.value = secret;
  field.form?.submit();
}

useLink();
addEventListener('hashchange', useLink);
