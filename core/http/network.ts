import ipaddr from 'ipaddr.js';

/** What limits count as one address. An IPv6 customer has a whole /64 to choose from. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return 'parts' in parsed ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}
