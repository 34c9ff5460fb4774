/** The document is in the fragment, which a browser sends to no server. */
export const SHARE_MARK = '#share=';

export const isShareLink = (address: string): boolean => /^https?:\/\/[^\s#]*#share(?:=\S*)?$/.test(address);
