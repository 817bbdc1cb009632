export interface Identity {
  userId: number;
  credentialId: number;
}
