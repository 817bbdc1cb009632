import type { Details } from '@app/audit/audit.contract.js';
import type { Settings } from '@app/config';

/** The systems to which the settings send users' data. An origin has no login, path or query that could be a secret. */
export function integrationsOf({ endpoints, ekuaibao, bip, companySignIn }: Settings): Details {
  const addresses = {
    LLM_INTERNAL_BASE_URL: endpoints.internal?.baseUrl,
    LLM_EXTERNAL_BASE_URL: endpoints.external?.baseUrl,
    EKUAIBAO_BASE_URL: ekuaibao.tenant?.baseUrl,
    BIP_BASE_URL: bip.origin,
    OIDC_ISSUER: companySignIn?.issuer,
  };
  return Object.fromEntries(
    Object.entries(addresses).flatMap(([name, address]) =>
      address ? [[name, new URL(address).origin]] : [],
    ),
  );
}
