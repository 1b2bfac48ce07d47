global:
  scrape_interval: 5s

scrape_configs:
  - job_name: salient
    static_configs:
      - targets: ["salient:8081", "relay:8081"]
