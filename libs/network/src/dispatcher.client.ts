import type { LookupAddress } from 'node:dns';
import type { NetworkSettings, ProxyServer } from '@app/config';
import { Agent, type Dispatcher, Pool } from 'undici';
import { chooseProxy, isSecure } from './choose-proxy.js';
import { asConnector, type Connector, proxyHeaders } from './connector.client.js';
import { proxyRefused } from './obstacle.js';

// Each caller has a deadline of its own. undici's would cut off a reply that has been silent for five minutes.
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

export function createDispatcher(
  settings: NetworkSettings,
  connector: Connector,
  addresses?: LookupAddress[],
): Dispatcher {
  return new Agent({
    factory(origin) {
      const url = new URL(origin);
      const proxy = chooseProxy(url, settings);
      if (!proxy || isSecure(url) || addresses)
        return new Pool(url, { ...PATIENT, connect: asConnector(() => connector.connect(url, addresses)) });
      const connect = asConnector(() => connector.connectToProxy(proxy));
      return new Pool(url, { ...PATIENT, connect }).compose(forwardedBy(proxy, url));
    },
  });
}

/** Plain HTTP is handed to the proxy whole, since most proxies open a tunnel only to port 443. */
function forwardedBy(proxy: ProxyServer, { origin }: URL): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch) => (request, handler) => {
    const headers = { ...(request.headers as Record<string, string>), ...proxyHeaders(proxy) };
    return dispatch(
      { ...request, path: origin + request.path, headers },
      {
        onRequestStart: (...event) => handler.onRequestStart?.(...event),
        onResponseStart(controller, status, replyHeaders, statusText) {
          if (isProxysOwn(status, replyHeaders)) controller.abort(proxyRefused(proxy, status));
          else handler.onResponseStart?.(controller, status, replyHeaders, statusText);
        },
        onResponseData: (...event) => handler.onResponseData?.(...event),
        onResponseEnd: (...event) => handler.onResponseEnd?.(...event),
        onResponseError: (...event) => handler.onResponseError?.(...event),
      },
    );
  };
}

/** Any refusal but 407 looks like the server's own, unless the proxy marks it as RFC 9209 or Squid does. */
function isProxysOwn(status: number, headers: Record<string, unknown>): boolean {
  const isMarked = 'x-squid-error' in headers || /\berror=/.test(String(headers['proxy-status']));
  return status === 407 || (status >= 400 && isMarked);
}
