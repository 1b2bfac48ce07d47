# A soak of 800 matches in 8 shards. Each pod prints its matches as JSON lines.
apiVersion: batch/v1
kind: Job
metadata:
  name: salient-soak
spec:
  completionMode: Indexed
  # The same number as after the slash in --shard.
  completions: 8
  parallelism: 8
  # A seed that fails would fail again, and must not stop the other shards.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: soak
          image: salient
          imagePullPolicy: IfNotPresent
          args: [soak, --shard, $(JOB_COMPLETION_INDEX)/8, --matches, "800", --jobs, "1", --json]
          resources:
            requests: {cpu: "1", memory: 64Mi}
            limits: {memory: 512Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
