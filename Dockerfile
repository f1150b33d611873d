FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache

FROM node:24-bookworm-slim
WORKDIR /opt/aftermap
COPY --from=build /source/package.json /source/next.config.js ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/dist dist
COPY --from=build /source/.next .next
COPY --from=build /source/public public
COPY --from=build /source/prisma/migrations prisma/migrations
RUN mkdir /data && chown node /data
USER node
WORKDIR /data
EXPOSE 3000
ENTRYPOINT ["node", "/opt/aftermap/dist/aftermap.js"]
CMD ["serve", "--host", "0.0.0.0"]
