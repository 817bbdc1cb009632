import type { AttachRequest, SignInOffer, SignInRedirect } from '@app/accounts/company-sign-in.contract.js';
import { type Outcome, OUTCOME_PARAMETER, OUTCOMES } from '@app/accounts/sign-in-outcomes.contract.js';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { get } from '../api/queries.js';
import { request } from '../api/request.js';

export const signInOfferQuery = { ...get<SignInOffer>('company-sign-in'), staleTime: Infinity };

/** Leaves for the company's provider, which sends the browser back to this page. */
export async function goToProvider(attach?: Pick<AttachRequest, 'password'>): Promise<void> {
  const here = new URL(location.href);
  here.searchParams.delete(OUTCOME_PARAMETER);
  const { redirect_to } = await request<SignInRedirect>(
    'POST',
    `/company-sign-in${attach ? '/attach' : ''}`,
    {
      ...attach,
      return_to: here.pathname + here.search + here.hash,
    },
  );
  location.assign(redirect_to);
}

/** What the address says about a company sign-in that has just ended. */
export function useSignInOutcome(): { outcome: { message: string } | null; dismiss: () => void } {
  const { i18n } = useTranslation();
  const [query, setQuery] = useSearchParams();
  const name = query.get(OUTCOME_PARAMETER) ?? '';
  const text = Object.hasOwn(OUTCOMES, name) ? OUTCOMES[name as Outcome] : null;
  return {
    outcome: text && { message: i18n.language.startsWith('zh') ? text.zh : text.en },
    dismiss: () => {
      if (text)
        setQuery(
          [...query].filter(([key]) => key !== OUTCOME_PARAMETER),
          { replace: true },
        );
    },
  };
}
