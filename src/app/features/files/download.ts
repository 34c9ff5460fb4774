export function download(fileName: string, content: BlobPart): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(new Blob([content])),
    download: fileName,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
