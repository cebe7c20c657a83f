SELECT '' COLLATE utf8mb4_bin = '' COLLATE utf8mb4_general_ci
