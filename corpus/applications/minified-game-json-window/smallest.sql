SELECT json_group_array(json_array())OVER(ROWS 1 PRECEDING)
