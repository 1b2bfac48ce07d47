# Servers that wait for Agones to allocate them, play one match and shut down.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: salient
spec:
  replicas: 4
  template:
    spec:
      ports:
        - {name: game, portPolicy: Dynamic, containerPort: 7777, protocol: UDP}
        - {name: web, portPolicy: Dynamic, containerPort: 7780, protocol: TCP}
      health: {initialDelaySeconds: 30, periodSeconds: 5, failureThreshold: 3}
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7781"
        spec:
          # Longer than the drain, which is longer than a match.
          terminationGracePeriodSeconds: 930
          containers:
            - name: salient
              image: salient
              imagePullPolicy: IfNotPresent
              args: [serve]
              env:
                - {name: SALIENT_SCENARIO, value: conquest}
                - {name: SALIENT_LOG_FORMAT, value: json}
                - {name: SALIENT_MAX_CLIENTS_PER_IP, value: "16"}
                - {name: SALIENT_DRAIN_TIMEOUT, value: "920"}
                # Agones' sidecar shares the pod's network, and has 8080 for itself.
                - {name: SALIENT_HTTP_PORT, value: "7780"}
                - {name: SALIENT_ADMIN_PORT, value: "7781"}
                - name: SALIENT_ADMIN_TOKEN
                  valueFrom:
                    secretKeyRef: {name: salient-admin, key: token, optional: true}
              resources:
                requests: {cpu: 250m, memory: 64Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
