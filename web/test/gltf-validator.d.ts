declare module "gltf-validator" {
  export interface Message {
    code: string;
    message: string;
    /** 0 is an error, 1 a warning, and the rest are remarks. */
    severity: number;
    pointer?: string;
  }

  export function validateBytes(file: Uint8Array, options: { maxIssues: number }): Promise<{ issues: { messages: Message[] } }>;
}
