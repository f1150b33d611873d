CREATE TYPE "UploadStatus" AS ENUM ('pending', 'imported', 'withdrawn');
CREATE TYPE "JobStatus" AS ENUM ('queued', 'running', 'done', 'failed', 'cancelled');

CREATE TABLE "Blob" (
  "id" UUID PRIMARY KEY,
  "touchedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE "BlobChunk" (
  "blobId" UUID NOT NULL REFERENCES "Blob" ON DELETE CASCADE ON UPDATE CASCADE,
  "index" INTEGER NOT NULL,
  "bytes" BYTEA NOT NULL,
  PRIMARY KEY ("blobId", "index")
);
-- Compressing chunks costs the one connection more time than it saves disk.
ALTER TABLE "BlobChunk" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;

CREATE TABLE "Event" (
  "id" UUID PRIMARY KEY,
  "name" TEXT NOT NULL,
  "simulated" BOOLEAN NOT NULL DEFAULT false,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "revision" INTEGER NOT NULL DEFAULT 0,
  "mapId" UUID
);

CREATE TABLE "MapVersion" (
  "id" UUID PRIMARY KEY,
  "eventId" UUID NOT NULL REFERENCES "Event" ON DELETE CASCADE ON UPDATE CASCADE,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "summary" JSONB NOT NULL,
  "dataId" UUID NOT NULL REFERENCES "Blob" ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "MapVersion_eventId_createdAt_idx" ON "MapVersion" ("eventId", "createdAt");

CREATE TABLE "Upload" (
  "id" UUID PRIMARY KEY,
  "eventId" UUID NOT NULL REFERENCES "Event" ON DELETE CASCADE ON UPDATE CASCADE,
  "fileName" TEXT NOT NULL,
  "sha256" TEXT NOT NULL,
  "status" "UploadStatus" NOT NULL DEFAULT 'pending',
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "importedAt" TIMESTAMPTZ(3),
  "originalId" UUID NOT NULL REFERENCES "Blob" ON DELETE RESTRICT ON UPDATE CASCADE,
  "options" JSONB NOT NULL,
  "readingId" UUID REFERENCES "Blob" ON DELETE RESTRICT ON UPDATE CASCADE,
  "skippedId" UUID REFERENCES "Blob" ON DELETE RESTRICT ON UPDATE CASCADE,
  "preview" JSONB,
  "sketch" JSONB,
  "decisions" JSONB
);
CREATE UNIQUE INDEX "Upload_eventId_sha256_key" ON "Upload" ("eventId", "sha256");

CREATE TABLE "RememberedOptions" (
  "shape" TEXT PRIMARY KEY,
  "options" JSONB NOT NULL
);

CREATE TABLE "Estimate" (
  "mapId" UUID PRIMARY KEY REFERENCES "MapVersion" ON DELETE CASCADE ON UPDATE CASCADE,
  "version" TEXT NOT NULL,
  "settings" JSONB NOT NULL,
  "inputHashes" TEXT[],
  "fittedId" UUID NOT NULL REFERENCES "Blob" ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE "Artifact" (
  "id" UUID PRIMARY KEY,
  "kind" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "eventId" UUID REFERENCES "Event" ON DELETE CASCADE ON UPDATE CASCADE,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "details" JSONB NOT NULL,
  "dataId" UUID REFERENCES "Blob" ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "Artifact_kind_createdAt_idx" ON "Artifact" ("kind", "createdAt");

CREATE TABLE "Link" (
  "id" UUID PRIMARY KEY,
  "token" TEXT NOT NULL,
  "eventId" UUID NOT NULL REFERENCES "Event" ON DELETE CASCADE ON UPDATE CASCADE,
  "label" TEXT NOT NULL,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "expiresAt" TIMESTAMPTZ(3),
  "mapId" UUID REFERENCES "MapVersion" ON DELETE CASCADE ON UPDATE CASCADE,
  "showsBuildings" BOOLEAN NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX "Link_token_key" ON "Link" ("token");

CREATE TABLE "Job" (
  "id" UUID PRIMARY KEY,
  "eventId" UUID REFERENCES "Event" ON DELETE CASCADE ON UPDATE CASCADE,
  "kind" TEXT NOT NULL,
  "subjectId" UUID,
  "payload" JSONB NOT NULL,
  "status" "JobStatus" NOT NULL DEFAULT 'queued',
  "attempt" INTEGER NOT NULL DEFAULT 0,
  "leaseUntil" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "stage" TEXT NOT NULL DEFAULT '',
  "failure" JSONB,
  "result" JSONB,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX "Job_eventId_createdAt_idx" ON "Job" ("eventId", "createdAt");
CREATE INDEX "Job_status_idx" ON "Job" ("status");

CREATE TABLE "Milestone" (
  "name" TEXT PRIMARY KEY
);
