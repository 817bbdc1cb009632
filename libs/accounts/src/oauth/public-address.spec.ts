import { expect, it } from '@jest/globals';
import { isPublicAddress } from './public-address.js';

it('tells public addresses from those of an intranet, however they are written', () => {
  const outside = ['172.15.255.255', '172.32.0.0', '100.128.0.0', '223.255.255.255', '2400::1'];
  const inside = ['0.0.0.0', '10.1.2.3', '100.64.0.0', '127.0.0.2', '169.254.0.1', '172.31.255.255'];
  const insideV6 = ['::', '::1', '::ffff:10.1.2.3', '::ffff:a01:203', '64:ff9b::a01:203', '2002:a01:203::'];
  const all = [...outside, ...inside, '192.168.0.1', '255.255.255.255', ...insideV6, 'fd12::1', 'fe80::1'];
  expect(all.filter(isPublicAddress)).toEqual(outside);
});
